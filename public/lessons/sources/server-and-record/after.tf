resource "aws_instance" "web" {
  ami           = "ami-0bbb2222"
  instance_type = "t3.micro"
}

resource "aws_ssm_parameter" "address" {
  name  = "/web/address"
  type  = "String"
  value = aws_instance.web.id
}
