resource "aws_instance" "web" {
  ami           = "ami-0bbb2222"
  instance_type = "t3.micro"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_route53_record" "www" {
  zone_id = "Z0CCC3333"
  name    = "www.example.com"
  type    = "A"
  ttl     = 60
  records = [aws_instance.web.public_ip]
}
